-- The rule modulesAreDefolds: what Defold's vmath, types, json, sys, font and socket put up with, or have more.
-- The importer reads this file for its `function` lines and its constants.
local engine = ...
local type, tonumber, tostring, call = engine.type, tonumber, tostring, engine.call
local vmath, sys, userdata = vmath, sys, engine.userdata

local function numeral(value) return type(value) == "string" and tonumber(value) or value end

-- The operators stay as fast as they are: they come here only when they are about to fail.
function engine.coerce(a, b)
	if numeral(a) ~= a or numeral(b) ~= b then return numeral(a), numeral(b) end
end

local lerp, clamp, normalize, vector, length_sqr = vmath.lerp, vmath.clamp, vmath.normalize, vmath.vector, vmath.length_sqr
function vmath.lerp(t, a, b) return lerp(t, numeral(a), numeral(b)) end
function vmath.clamp(value, low, high) return clamp(numeral(value), low, high) end

-- A game may take the direction of nothing, so long as it does not use it.
function vmath.normalize(v)
	if length_sqr(v) ~= 0 then return normalize(v) end
	local nan = math.abs(0 / 0)
	return engine.setmetatable({ x = nan, y = nan, z = nan, w = v.w and nan }, getmetatable(v))
end

function vmath.vector(numbers)
	local result = vector(numbers)
	userdata[result] = "vector"
	return result
end

function types.is_vector(value) return userdata[value] == "vector" end
userdata[json.null] = true

local get_config, get_sys_info, exists = sys.get_config_string, sys.get_sys_info, sys.exists

function sys.get_config_string(key, default)
	return get_config(key, type(default) == "number" and tostring(default) or default)
end
sys.get_config = sys.get_config_string

for _, name in ipairs({ "get_config_int", "get_config_number" }) do
	local get = sys[name]
	sys[name] = function(key, default) return get(key, numeral(default)) end
end

function sys.get_sys_info()
	local info = get_sys_info()
	info.device_model, info.manufacturer, info.device_ident = "", "", ""
	return info
end

local open = io.open
function sys.exists(path) return exists(path) or open(path) ~= nil end

sys.REQUEST_STATUS_FINISHED, sys.REQUEST_STATUS_ERROR_IO_ERROR, sys.REQUEST_STATUS_ERROR_NOT_FOUND = 2, -1, -2
local load_resource, last_request = resource.load, 0

function sys.load_buffer(path) return load_resource(path) end

function sys.load_buffer_async(path, callback)
	last_request = last_request + 1
	local request = last_request
	call("timer.delay", 0, false, function(self)
		local is_found, contents = engine.pcall(load_resource, path)
		local status = is_found and sys.REQUEST_STATUS_FINISHED or sys.REQUEST_STATUS_ERROR_NOT_FOUND
		callback(self, request, { status = status, buffer = is_found and contents or nil })
	end)
	return request
end

-- Glyphs are made as they are drawn, so there is nothing to wait for.
function font.prewarm_text(_, _, callback)
	last_request = last_request + 1
	local request = last_request
	if callback then call("timer.delay", 0, false, function(self) callback(self, request, true) end) end
	return request
end

local function decline(name, reason) call("lua:warn", name .. " has no effect: " .. reason .. ".") end

function sys.set_engine_throttle() decline("sys.set_engine_throttle", "every step is taken") end
function sys.set_render_enabled() decline("sys.set_render_enabled", "drawing is never paused") end
function socket.sleep() decline("socket.sleep", "time passes only with the steps") end

local function no_network() return nil, "a game cannot reach the network" end
socket.tcp, socket.tcp6, socket.udp, socket.udp6, socket.connect = no_network, no_network, no_network, no_network, no_network
socket.dns = { toip = no_network, tohostname = no_network, getaddrinfo = no_network, gethostname = function() return "localhost" end }
