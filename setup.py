"""Hand the facts in settings.ini to setuptools."""

from configparser import ConfigParser

from setuptools import setup

config = ConfigParser()
config.read("settings.ini", encoding="utf-8")
settings = config.defaults()

setup(
    version=settings["version"],
    author=settings["author"],
    description=settings["description"],
    keywords=settings["keywords"].split(),
    python_requires=f">={settings['min_python']}",
    install_requires=settings["requirements"].split(),
    extras_require={name: needs.split() for name, needs in config["extras"].items() if name not in settings},
)
