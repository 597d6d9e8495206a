-- The project's screen scaling is "expand", so the view is at least the design size, and the arena is the whole view.
local M = {}

function M.design()
	return vmath.vector3(sys.get_config_number("display.width"), sys.get_config_number("display.height"), 0)
end

function M.size()
	local view = camera.get_world_bounds()
	return vmath.vector3(view.right - view.left, view.top - view.bottom, 0)
end

-- True the first time that a script asks, and whenever the window has been resized since it last did.
function M.has_changed(script)
	local width, height = window.get_size()
	local changed = width ~= script.screen_width or height ~= script.screen_height
	script.screen_width, script.screen_height = width, height
	return changed
end

return M
