function Link(link)
  -- nbdev links each definition to a hosted copy of its source, and no host is set.
  if link.target:match("blob/main/") then
    return {}
  end
  -- The README sits one folder above the notebooks.
  if FORMAT ~= "html" and link.target:match("^[%w_/]+%.ipynb$") then
    link.target = "nbs/" .. link.target
  end
  return link
end

-- Quarto loads jQuery and RequireJS from another host for any HTML output. Plain tables need neither.
function Meta(meta)
  if meta["header-includes"] then
    meta["header-includes"] = meta["header-includes"]:filter(function(include)
      return not pandoc.write(pandoc.Pandoc(include), "html"):match("require%.min%.js")
    end)
  end
  return meta
end

-- nbdev puts the module before each type in a signature. Leave the short names.
function CodeBlock(block)
  if block.text:match("^def ") and not block.classes:includes("cell-code") then
    for _, prefix in ipairs({ "collections%.abc%.", "typing%.", "__main__%.", "numpy%.random%._generator%.", "gapstat%.[%l_]+%.[%l_]+%." }) do
      block.text = block.text:gsub(prefix, "")
    end
  end
  return block
end
