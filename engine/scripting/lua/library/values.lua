-- Hashes and URLs, and how each of the engine's types crosses to the engine and back.
local engine, _, settings = ...
local setmetatable, getmetatable, type = engine.setmetatable, getmetatable, type

-- marshal.ts looks for this key in a metatable.
local ENGINE_TYPE = -7001
local builders = {}
types = {}

-- `split` lists the parts of a value, and `build` makes one from them.
function engine.define_type(name, split, build)
	local metatable = { __name = name, [ENGINE_TYPE] = split }
	if build then
		builders[name] = build
		types["is_" .. name] = function(value) return getmetatable(value) == metatable end
	end
	return metatable
end

function engine.is_engine_value(value)
	local metatable = getmetatable(value)
	return type(metatable) == "table" and rawget(metatable, ENGINE_TYPE) ~= nil
end

-- What errors call a value.
function engine.kind_of(value)
	return engine.is_engine_value(value) and getmetatable(value).__name or type(value)
end

function engine.concatenate(left, right) return tostring(left) .. tostring(right) end

-- There is one hash for each text, so hashes compare, and key tables, by identity.
local hashes = setmetatable({}, { __mode = "v" })
local Hash

function hash(text)
	local known = hashes[text]
	if known then return known end
	if getmetatable(text) == Hash then return text end
	if type(text) == "number" then return hash(tostring(text)) end
	if type(text) ~= "string" then error("hash needs a string, not a " .. engine.kind_of(text) .. ".", 2) end
	known = setmetatable({ text = text }, Hash)
	hashes[text] = known
	return known
end
local hash = hash

Hash = engine.define_type("hash", function(value) return value.text end, hash)
Hash.__tostring = function(value) return "hash: [" .. value.text .. "]" end
Hash.__concat = engine.concatenate

function hash_to_hex(value)
	local code = 0xcbf29ce484222325
	for character in hash(value).text:gmatch(".") do code = (code ~ character:byte()) * 0x100000001b3 end
	return string.format("%016x", code)
end

local function text_of(part) return part and hash(part).text or "" end
local function part_of(text) return text ~= "" and hash(text) or nil end
local function split_url(url) return text_of(url.socket), text_of(url.path), text_of(url.fragment) end

local Url
Url = engine.define_type("url", split_url, function(socket, path, fragment)
	if settings.hashes_url_parts then return setmetatable({ part_of(socket), part_of(path), part_of(fragment) }, Url) end
	return setmetatable({ socket = part_of(socket), path = part_of(path), fragment = part_of(fragment) }, Url)
end)
if settings.hashes_url_parts then
	-- The parts are kept by number, so that each assignment by name comes here.
	local SLOTS, rawget, rawset = { socket = 1, path = 2, fragment = 3 }, rawget, rawset
	Url.__index = function(url, key) return SLOTS[key] and rawget(url, SLOTS[key]) end
	Url.__newindex = function(url, key, value)
		if not SLOTS[key] then error("A URL has only a socket, a path and a fragment.", 2) end
		rawset(url, SLOTS[key], part_of(text_of(value)))
	end
end
Url.__concat = engine.concatenate
Url.__eq = function(a, b) return getmetatable(a) == getmetatable(b) and tostring(a) == tostring(b) end
Url.__tostring = function(url)
	local socket, path, fragment = split_url(url)
	return "url: [" .. socket .. ":" .. path .. (fragment ~= "" and "#" .. fragment or "") .. "]"
end

-- The functions that the engine holds, by number. Each goes when it is released, or with its owner.
local callbacks, last_callback = {}, 0
engine.callbacks = callbacks
builders.callback = function(handle) return callbacks[handle] and callbacks[handle].work end

function engine.split(value)
	if type(value) ~= "function" then
		local metatable = getmetatable(value)
		return metatable.__name, metatable[ENGINE_TYPE](value)
	end
	local owner = engine.current
	last_callback = last_callback + 1
	callbacks[last_callback] = { work = value, owner = owner }
	owner.callbacks = owner.callbacks or {}
	owner.callbacks[last_callback] = true
	return "callback", last_callback, owner.world, owner.entity, owner.component
end

function engine.build(name, ...) return builders[name](...) end
