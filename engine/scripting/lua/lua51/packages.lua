-- The rule lua51: package, module, and the ways in which require finds what is not a file of the project.
local engine, host = ...
local type, loaded, require_file = engine.type, engine.loaded, require
local package = package

package.config, package.path, package.cpath, package.preload = "/\n;\n?\n!\n-", "./?.lua", "", {}
loaded._G, loaded.io, loaded.debug = _G, io, debug

local function from_preload(name) return package.preload[name] or "\n\tno field package.preload['" .. name .. "']" end

local function from_project(name)
	local path = engine.module_path(name)
	if host.has_file(path) then return require_file end
	return "\n\tno file '" .. path .. "' is part of this game. Name it in a plain string, as in require \"folder.file\"."
end

package.loaders = { from_preload, from_project }

function require(name)
	if type(name) ~= "string" then engine.refuse_argument(1, "require", "string", name) end
	if loaded[name] then return loaded[name] end
	loaded[name] = nil
	local tried = ""
	for _, find in ipairs(package.loaders) do
		local loader = find(name)
		if type(loader) == "function" then
			local result = loader(name)
			if result ~= nil then loaded[name] = result elseif loaded[name] == nil then loaded[name] = true end
			return loaded[name]
		end
		if type(loader) == "string" then tried = tried .. loader end
	end
	error("module '" .. name .. "' not found:" .. tried, 2)
end

function package.loadlib() return nil, "dynamic libraries not enabled", "absent" end

function package.seeall(module)
	local metatable = getmetatable(module) or {}
	metatable.__index = _G
	setmetatable(module, metatable)
end

local setfenv = setfenv
function module(name, ...)
	local module = loaded[name]
	if type(module) ~= "table" then
		module = _G
		for part in name:gmatch("[^.]+") do
			if rawget(module, part) == nil then module[part] = {} end
			module = module[part]
			if type(module) ~= "table" then error("name conflict for module '" .. name .. "'", 2) end
		end
		loaded[name] = module
	end
	if module._NAME == nil then module._M, module._NAME, module._PACKAGE = module, name, name:match("^(.*%.)") or "" end
	setfenv(2, module)
	for _, option in ipairs({ ... }) do option(module) end
end
