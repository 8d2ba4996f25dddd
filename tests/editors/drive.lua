-- Types into a second Neovim, as a user would. Arguments: init.lua, the file, the server's stage.
local init, file, stage = unpack(arg)
local command = { vim.v.progpath, '--clean', '--headless', '--embed', '-n', '-u', init, file }
local editor = vim.fn.jobstart(command, { rpc = true })

local function eval(expression, ...)
  return vim.rpcrequest(editor, 'nvim_exec_lua', 'return ' .. expression, { ... })
end

local function keys(input)
  vim.rpcrequest(editor, 'nvim_input', input)
end

local function text()
  return eval([[table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n') .. '\n']])
end

local function wait(what, condition)
  if not vim.wait(60000, condition, 10) then
    error(('no %s in:\n%s\n%s'):format(what, text(), eval([[vim.fn.execute('messages')]])))
  end
end

local function wait_for_text(part)
  wait(part, function() return text():find(part, 1, true) ~= nil end)
  return text()
end

local function wait_for_journal(line)
  wait(line, function() return vim.list_contains(vim.fn.readfile(stage .. '/journal'), line) end)
end

local function wait_until(expression)
  wait(expression, function() return eval(expression) == true end)
end

local function undo()
  local before = text()
  keys('u')
  wait('undo', function() return text() ~= before end)
  return text()
end

local seen = {}
wait_until('#vim.lsp.get_clients({ bufnr = 0 }) == 1')

-- A keystroke that the server hears of too late, on a buffer that has not been edited before.
vim.rpcrequest(editor, 'nvim_exec_lua', [[
  vim.lsp.buf.code_action({ apply = true, filter = function(action)
    if action.title ~= 'Generate comment' then return false end
    local client = vim.lsp.get_clients()[1]
    local edit = client:request_sync('codeAction/resolve', action, 60000).result.edit
    vim.api.nvim_buf_set_lines(0, 0, 0, true, { 'import os' })
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
  end })
]], {})
seen.crossed = wait_for_text('import os')
undo()

vim.fn.writefile({}, stage .. '/hold')
keys('6G\\d')
wait_for_journal('start double')
keys('ggOimport math<Esc>')
wait_for_text('import math')
vim.fn.delete(stage .. '/hold')
seen.typed_above = wait_for_text('"""')
undo()
undo()

eval([[vim.cmd('set updatetime=20')]])
keys('G')
wait_for_journal('done half')
keys('gg0w')
keys('K')
wait_until('vim.b.lsp_floating_preview ~= nil')
seen.hover = eval('vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, true)')

keys('j\\d')
seen.generated = wait_for_text('"""')
seen.undone = undo()

keys('ggo"""')
wait_until('vim.fn.pumvisible() == 1')
keys('<C-y>')
seen.completed = wait_for_text('Args:')
keys('Measure it.<Esc>')
wait_for_text('Measure it.')

keys('gg0f)i, height=1<Esc>')
wait_until('#vim.diagnostic.get(0) == 1')
keys('\\d')
seen.updated = wait_for_text('height:')
wait_until('#vim.diagnostic.get(0) == 0')

keys(':wq<CR>')
vim.fn.jobwait({ editor })
io.stdout:write(vim.json.encode(seen))
