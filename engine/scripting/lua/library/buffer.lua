-- Buffers, and the calls that take or give raw bytes. A stream's values are a block in Lua's own heap.
local engine, host = ...
local type = type
local setmetatable, getmetatable, call, peek, poke = engine.setmetatable, getmetatable, engine.call, host.peek, host.poke

-- Bytes a value, by buffer.VALUE_TYPE_ constant.
local SIZES = { [0] = 1, 2, 4, 8, 1, 2, 4, 8, 4 }
local Buffer = { __name = "buffer", __len = function(self) return self.count end }
local Stream = { __name = "bufferstream", __len = function(self) return self.length end }

-- By buffer, the resource that it is the contents of; and the buffers that have been written to since.
local resources = setmetatable({}, { __mode = "k" })
local waiting = setmetatable({}, { __mode = "k" })

local function note_write(owner)
	if not resources[owner] or waiting[owner] then return end
	waiting[owner] = true
	timer.delay(0, false, function()
		waiting[owner] = nil
		if resources[owner] then call("resource.set_buffer", resources[owner], owner) end
	end)
end

function Stream:__index(index) return peek(self.values, self.type, index) end

function Stream:__newindex(index, value)
	if type(value) ~= "number" then error("A stream holds numbers, not a " .. engine.kind_of(value) .. ".", 2) end
	if not poke(self.values, self.type, index, value) then
		error(("A stream of %d values has no index %s."):format(self.length, tostring(index)), 2)
	end
	if resources[self.owner] then note_write(self.owner) end
end

local function checked(owner, caller)
	if type(owner) == "table" and type(rawget(owner, "streams")) == "table" then return owner end
	error(("buffer.%s needs a buffer, not a %s."):format(caller, engine.kind_of(owner)), 0)
end

local function stream_of(owner, name, caller)
	local text = hash(name).text
	for _, stream in ipairs(checked(owner, caller).streams) do
		if stream.name == text then return stream end
	end
	error(('buffer.%s: The buffer has no stream "%s".'):format(caller, text), 0)
end

local function copy(target, target_offset, source, source_offset, count, caller)
	if target.type ~= source.type then error(("buffer.%s: The streams have different types."):format(caller), 0) end
	local size = SIZES[target.type]
	if not host.move(target.values, target_offset * size, source.values, source_offset * size, count * size) then
		error(("buffer.%s: That range does not fit in both streams."):format(caller), 0)
	end
end

function buffer.create(...) return setmetatable(call("buffer.create", ...), Buffer) end

function buffer.get_stream(owner, name)
	local stream = stream_of(owner, name, "get_stream")
	return setmetatable({ owner = owner, values = stream.values, type = stream.type, length = owner.count * stream.count }, Stream)
end

function buffer.get_bytes(owner, name)
	return host.to_string((name and stream_of(owner, name, "get_bytes") or checked(owner, "get_bytes").streams[1]).values)
end

function buffer.copy_stream(target, target_offset, source, source_offset, count)
	if getmetatable(target) ~= Stream or getmetatable(source) ~= Stream then error("buffer.copy_stream needs two streams.", 2) end
	copy(target, target_offset, source, source_offset, count, "copy_stream")
	note_write(target.owner)
end

function buffer.copy_buffer(target, target_offset, source, source_offset, count)
	for _, to in ipairs(checked(target, "copy_buffer").streams) do
		local from, width = stream_of(source, to.name, "copy_buffer"), to.count
		if from.count ~= width then error("buffer.copy_buffer: The streams have different counts.", 2) end
		copy(to, target_offset * width, from, source_offset * width, count * width, "copy_buffer")
	end
	note_write(target)
end

function buffer.set_metadata(owner, name, values, value_type)
	checked(owner, "set_metadata").metadata[hash(name).text] = { values = table.move(values, 1, #values, 1, {}), type = value_type }
end

function buffer.get_metadata(owner, name)
	local entry = checked(owner, "get_metadata").metadata[hash(name).text]
	if entry then return table.move(entry.values, 1, #entry.values, 1, {}), entry.type end
	return nil
end

function resource.load(path) return setmetatable(call("resource.load", path), Buffer) end

function resource.get_buffer(path)
	local owner = setmetatable(call("resource.get_buffer", path), Buffer)
	resources[owner] = path
	return owner
end

function resource.set_buffer(path, owner, options)
	call("resource.set_buffer", path, owner, options)
	if options and options.transfer_ownership then resources[owner] = path end
end

function image.load(...)
	local picture = call("image.load", ...)
	if picture then picture.buffer = host.to_string(picture.buffer) end
	return picture
end

function image.load_buffer(...)
	local picture = call("image.load_buffer", ...)
	if picture then setmetatable(picture.buffer, Buffer) end
	return picture
end
