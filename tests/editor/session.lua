-- Edits a.hat with the manual's setup, and writes down what Neovim shows.
if not vim.lsp.start then -- Debian 12 has version 0.7
  vim.cmd("autocmd BufRead * lua vim.filetype.match(vim.fn.expand('<afile>'))")
  vim.lsp.start = function(config)
    vim.lsp.buf_attach_client(0, vim.lsp.start_client(config))
  end
end
dofile("init.lua")
vim.cmd("edit a.hat")

local function marks(count)
  assert(vim.wait(120000, function()
    local found = vim.diagnostic.get(0)
    return #found == count and found[count].code ~= "checking"
  end, 20))
  return vim.tbl_map(function(found)
    return { found.lnum, vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) }
  end, vim.diagnostic.get(0))
end

local seen = { opened = marks(1) }
vim.api.nvim_buf_set_lines(0, 0, 0, false, { "lemma new: 1 = 2 by arith" })
seen.edited = marks(2)
local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 3, character = 6 } }
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/hover", place, 120000))
seen.hover = answer.result.contents.value
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
