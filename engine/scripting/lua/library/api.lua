-- Makes the global tables of the script API from its description.
local engine, host, settings = ...
local setmetatable, getmetatable, host_call = engine.setmetatable, getmetatable, host.call

local function call(name, ...)
	local caller = engine.current
	return host_call(name, caller.world, caller.entity, caller.component, ...)
end
engine.call = call

local function bind(name)
	return function(...)
		local caller = engine.current
		return host_call(name, caller.world, caller.entity, caller.component, ...)
	end
end

-- A name that a module lacks is an error that says so, not a nil.
local function module_named(name)
	local module = rawget(_G, name) or {}
	_G[name] = module
	if settings.has_nil_for_missing then return module end
	return getmetatable(module) and module or setmetatable(module, {
		__index = function(_, key)
			local full = name .. "." .. tostring(key)
			if tostring(key):find("^%u") then error(full .. " is not supported.", 2) end
			return bind(full)
		end,
	})
end

local function define(name, value)
	local module, key = name:match("^(.-)%.(.*)$")
	rawset(module and module_named(module) or _G, key or name, value)
end

for _, name in ipairs(settings.functions) do define(name, bind(name)) end
for _, constant in ipairs(settings.constants) do define(constant[1], constant[2]) end
for name in ("vmath json b2d buffer crash font graphics gui http image liveupdate model profiler render resource sound tilemap zlib"):gmatch("%S+") do
	module_named(name)
end

-- Declarations are read from the text of a script, before it runs.
function go.property()
	if #engine.loading == 0 then error("go.property belongs at the top of a script, outside any function.", 2) end
end

-- A script's own transform takes the short way, on which only numbers cross.
for name, metatable in pairs({ position = engine.Vector3, scale = engine.Vector3, rotation = engine.Quat }) do
	local get, set = host["get_" .. name], host["set_" .. name]
	local has_w = metatable == engine.Quat
	local slow_get, slow_set = go["get_" .. name], go["set_" .. name]
	go["get_" .. name] = function(id)
		local caller = engine.current
		if id == nil and caller.entity then
			local x, y, z, w = get(caller.world, caller.entity)
			if w then return setmetatable({ x = x, y = y, z = z, w = w }, metatable) end
			if x then return setmetatable({ x = x, y = y, z = z }, metatable) end
		end
		return slow_get(id)
	end
	go["set_" .. name] = function(value, id)
		local caller = engine.current
		if id == nil and caller.entity and getmetatable(value) == metatable
			and set(caller.world, caller.entity, value.x + 0, value.y + 0, value.z + 0, has_w and value.w + 0) then
			return
		end
		slow_set(value, id)
	end
end
