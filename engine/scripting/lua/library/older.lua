-- Names that Defold or Lua 5.1 once had, for imported projects. The importer reads this file for its `function` lines.
local engine, _, settings = ...
if not settings.has_older_names then return end

function render.enable_render_target(target) render.set_render_target(target) end
function render.disable_render_target() render.set_render_target(render.RENDER_TARGET_DEFAULT) end
function render.draw_debug2d() end
function camera.acquire_focus(url) msg.post(url, "acquire_camera_focus") end
function camera.release_focus(url) msg.post(url, "release_camera_focus") end

function model.play(url, animation, playback, blend_duration, complete)
	model.play_anim(url, animation, playback, { blend_duration = blend_duration }, complete)
end

function math.frexp(x)
	if x == 0 or x ~= x or math.abs(x) == math.huge then return x, 0 end
	local exponent = 0
	while math.abs(x) >= 1 do x, exponent = x / 2, exponent + 1 end
	while math.abs(x) < 0.5 do x, exponent = x * 2, exponent - 1 end
	return x, exponent
end

function table.foreach(list, visit)
	for key, value in pairs(list) do
		local result = visit(key, value)
		if result ~= nil then return result end
	end
end

-- Libraries for Defold tell its values from tables by this. The engine's own files have kept the real `type`.
-- `engine.userdata` has plain tables that count too, such as each `self`.
local type, is_engine_value, userdata = type, engine.is_engine_value, engine.setmetatable({}, { __mode = "k" })
engine.userdata = userdata
function _G.type(value)
	local name = type(value)
	return name == "table" and (userdata[value] or is_engine_value(value)) and "userdata" or name
end
