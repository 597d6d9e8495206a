-- The `ecs` module: the scene's own objects, seen as entities with a table of named components.
local engine, host = ...
local type = type
local setmetatable = engine.setmetatable
local ecs = {}
engine.loaded.ecs = ecs

-- By world and then by the engine's number for an object: `entity`, which scripts see, and the plain `data` behind it.
local records = {}
local record_of_entity = setmetatable({}, { __mode = "k" })
local factories = {}

function engine.forget_entities(world) records[world] = nil end

local function ask(world, name, ...) return host.call("ecs:" .. name, world, nil, nil, ...) end

-- Remembers which names are the engine's component types. Any other name holds plain data.
local type_names = {}
local function type_named(world, name)
	if type_names[name] == nil then type_names[name] = type(name) == "string" and ask(world, "type", name) or false end
	return type_names[name]
end

local function is_alive(record) return host.get_position(record.world, record.number) ~= nil end

local AXES = { x = 1, y = 2, z = 3 }
local function position_parts(view) return host.get_position(view[1], view[2]) end
local Position = engine.define_type("vector3", position_parts)
for _, name in ipairs({ "__add", "__sub", "__mul", "__div", "__unm", "__tostring", "__concat" }) do
	Position[name] = engine.Vector3[name]
end

function Position.__index(view, axis)
	if AXES[axis] then return (select(AXES[axis], position_parts(view))) end
end

local function place(world, number, x, y, z)
	if host.set_position(world, number, x + 0, y + 0, z + 0) then return end
	error(host.get_position(world, number) and "A position must be finite." or "This entity has been deleted.", 0)
end

function Position.__newindex(view, axis, value)
	local x, y, z = position_parts(view)
	if axis == "x" then x = value elseif axis == "y" then y = value elseif axis == "z" then z = value
	else error(("A position has only x, y and z. Keep %q in another component."):format(tostring(axis)), 2) end
	place(view[1], view[2], x or 0, y or 0, z or 0)
end

-- One of the engine's components, whose fields read and write as go.get and go.set do.
local Fields = {
	__index = function(view, name) return go.get(view[1], name) end,
	__newindex = function(view, name, value) go.set(view[1], name, value) end,
}

local function get_component(record, name)
	local value = record.data[name]
	if value ~= nil then return value end
	if name == "position" then return record.position end
	local type_name = type_named(record.world, name)
	local url = type_name and ask(record.world, "url", record.number, type_name)
	return url and setmetatable({ url }, Fields) or nil
end

local function update_behaviours(record, dt)
	if not is_alive(record) then
		records[record.world][record.number] = nil
		return engine.remove_runner(record.runner)
	end
	for _, name in ipairs(record.names) do
		local component = record.data[name]
		if type(component) == "table" and type(component.update) == "function" then component:update(record.entity, dt) end
	end
end

local function set_data(record, name, value)
	if (record.data[name] == nil) ~= (value == nil) then
		-- The list is replaced, never changed, so a loop over it is not disturbed.
		local names = {}
		for _, other in ipairs(record.names) do
			if other ~= name then names[#names + 1] = other end
		end
		if value ~= nil then names[#names + 1] = name end
		record.names = names
	end
	record.data[name] = value
	record.runner = record.runner or engine.add_runner({
		world = record.world, entity = record.number, enabled = true, self = record, script = { update = update_behaviours },
	})
end

local function set_component(record, name, value)
	local world, number = record.world, record.number
	local type_name = type_named(world, name)
	if name ~= "position" and not type_name then return set_data(record, name, value) end
	if type_name and value == nil then return ask(world, "remove", number, type_name) end
	if type(value) ~= "table" then error(("components.%s must be a table, not %s."):format(name, tostring(value)), 0) end
	if type_name then return ask(world, "add", number, type_name, value) end
	place(world, number, value.x or 0, value.y or 0, value.z or record.position.z or 0)
end

local function each_component(record)
	local names, at = { "position", table.unpack(ask(record.world, "types", record.number)) }, 0
	table.move(record.names, 1, #record.names, #names + 1, names)
	return function()
		at = at + 1
		if names[at] ~= nil then return names[at], get_component(record, names[at]) end
	end
end

local function track(world, number, entity)
	local record = { world = world, number = number, entity = entity, data = {}, names = {} }
	record.position = setmetatable({ world, number }, Position)
	entity.components = setmetatable(entity.components or {}, {
		__index = function(_, name) return get_component(record, name) end,
		__newindex = function(_, name, value) set_component(record, name, value) end,
		__pairs = function() return each_component(record) end,
	})
	records[world] = records[world] or {}
	records[world][number], record_of_entity[entity] = record, record
	return record
end

local function record_of(world, number)
	return records[world] and records[world][number] or track(world, number, { id = ask(world, "id", number):sub(2) })
end

function ecs.add(entity)
	if record_of_entity[entity] then return entity end
	local world, given, names = engine.current.world, {}, {}
	local number = ask(world, "spawn", entity.id and tostring(entity.id))
	entity.id = entity.id or ask(world, "id", number):sub(2)
	for name, value in pairs(entity.components or {}) do
		given[name], names[#names + 1], entity.components[name] = value, name, nil
	end
	-- The position comes first, so that whatever starts with the entity finds it in place.
	table.sort(names, function(a, b) return b ~= "position" and (a == "position" or tostring(a) < tostring(b)) end)
	local record = track(world, number, entity)
	for _, name in ipairs(names) do set_component(record, name, given[name]) end
	return entity
end

function ecs.new_entity(id) return ecs.add({ id = id }) end

local function require_record(entity)
	return record_of_entity[entity] or error("This is not an entity of the world. Pass it to ecs.add first.", 3)
end

function ecs.remove(entity)
	local record = require_record(entity)
	if record.runner then engine.remove_runner(record.runner) end
	ask(record.world, "delete", record.number)
end

function ecs.url(entity)
	local record = require_record(entity)
	return host.call("msg.url", record.world, nil, nil, record.number)
end

function ecs.find(id)
	local number = engine.call("ecs:find", type(id) == "number" and "/" .. id or id)
	return number and record_of(engine.current.world, number).entity
end

function ecs.query(...)
	local world, found, tests, kept = engine.current.world, {}, {}, {}
	for _, name in ipairs({ ... }) do
		local type_name = type_named(world, name)
		if type_name then
			local owners = {}
			for _, number in ipairs(ask(world, "owners", type_name)) do owners[number] = true end
			tests[#tests + 1] = function(record) return owners[record.number] end
		elseif name ~= "position" then
			tests[#tests + 1] = function(record) return record.data[name] ~= nil end
		end
	end
	for _, number in ipairs(ask(world, "all")) do
		local record, matches = record_of(world, number), true
		for _, test in ipairs(tests) do matches = matches and test(record) end
		if matches then found[#found + 1] = record.entity end
		kept[number] = true
	end
	for number, record in pairs(records[world] or {}) do
		if not kept[number] and not is_alive(record) then records[world][number] = nil end
	end
	return found
end

function ecs.add_system(names, system)
	if system == nil then names, system = {}, names end
	if type(system) ~= "function" then error("ecs.add_system needs a function(entities, dt).", 2) end
	local function update(_, dt) system(ecs.query(table.unpack(names)), dt) end
	local runner = engine.add_runner({ world = engine.current.world, enabled = true, script = { update = update } })
	runner.added_by = engine.loading[#engine.loading]
	return function() engine.remove_runner(runner) end
end

function ecs.register(name, factory) factories[name] = factory end

function ecs.create(name, ...)
	return (factories[name] or error(("No component %q is registered. Call ecs.register first."):format(tostring(name)), 2))(...)
end

local function copy(value, copies)
	if type(value) ~= "table" or types.is_hash(value) then return value end
	if copies[value] then return copies[value] end
	local result = {}
	copies[value] = result
	for key, item in next, value do result[key] = copy(item, copies) end
	return setmetatable(result, getmetatable(value))
end

function ecs.copy(value) return copy(value, {}) end

function ecs.spawn(prefab, id)
	if record_of_entity[prefab] then error("A prefab is a plain table, not an entity of the world.", 2) end
	local entity = prefab.components and ecs.copy(prefab) or { components = ecs.copy(prefab) }
	entity.id = id
	return ecs.add(entity)
end

setmetatable(ecs, { __index = function(_, key) return key == "entities" and ecs.query() or nil end })
