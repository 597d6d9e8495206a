-- require, for the files of the project.
local engine, host, settings = ...
local type = type
local loaded = {}
for _, name in ipairs({ "bit", "json", "socket", "math", "string", "table", "utf8", "os", "coroutine", "io", "debug" }) do
	loaded[name] = _G[name]
end
package = { loaded = loaded }
engine.loaded, loaded.package = loaded, package

-- By file, the name that it was required as.
local names = {}
engine.module_names = names

-- Runs a file's top level. `engine.loading` lists the files that are in the middle of that, outermost first.
engine.loading = {}
function engine.run_file(path, ...)
	local chunk = host.load_file(path)
	if not chunk then error(path .. " is not part of this game. Name it in a plain string, as in require \"folder.file\".", 0) end
	local loading = engine.loading
	for _, other in ipairs(loading) do
		if other == path then error("Modules require each other: " .. table.concat(loading, " > ") .. " > " .. path, 0) end
	end
	loading[#loading + 1] = path
	local _ <close> = engine.setmetatable({}, { __close = function() loading[#loading] = nil end })
	return (chunk(...))
end

-- The entries of the setting luaGlobals that have been loaded, each with its file.
local globals = {}

-- This comes before each script is loaded, and goes on from any file that has failed.
function engine.load_globals()
	for _, global in ipairs(settings.globals) do
		local path = global.file
		if not globals[global] then
			if not names[path] then loaded[path], names[path] = engine.run_file(path, global.name), path end
			globals[global], _G[global.name] = path, loaded[names[path]]
		end
	end
end

function engine.module_path(name) return "/" .. name:gsub("%.", "/"):gsub("^/", "") .. ".lua" end

function require(name)
	if type(name) ~= "string" then error("require needs the name of a module, like \"folder.file\".", 2) end
	if loaded[name] ~= nil then return loaded[name] end
	local path = engine.module_path(name)
	local result = loaded[names[path]]
	if result == nil then result = engine.run_file(path, name) end
	if result == nil then result = loaded[name] or true end
	loaded[name], names[path] = result, name
	return result
end

-- Scripts hold on to a module's table, so the new version is poured into the old one.
function engine.reload_module(path)
	local name = names[path]
	local old, new = loaded[name], engine.run_file(path, name)
	if type(old) == "table" and type(new) == "table" then
		for key, value in next, new do
			rawset(old, key, rawequal(value, new) and old or value)
			if type(value) == "function" then engine.repoint(value, new, old) end
		end
	elseif new ~= nil then
		loaded[name] = new
		for _, global in ipairs(settings.globals) do
			if globals[global] == path then _G[global.name] = new end
		end
	end
end
