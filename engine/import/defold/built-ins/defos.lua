-- This takes the place of the window extension defos. The full screen and the pointer's shape and lock are real. The
-- window's size and place are the player's to choose, so the game's view stands for the window and for the display.
local M = {
	CURSOR_ARROW = "default", CURSOR_CROSSHAIR = "crosshair", CURSOR_HAND = "pointer", CURSOR_IBEAM = "text",
	PATH_SEP = "/",
}

function M.set_fullscreen(full) window.set_full_screen(full and true or false) end
function M.is_fullscreen() return window.is_full_screen() end
function M.toggle_fullscreen() window.set_full_screen(not window.is_full_screen()) end

function M.set_cursor_locked(locked) window.set_mouse_lock(locked and true or false) end
function M.is_cursor_locked() return window.get_mouse_lock() end

local shape, is_visible = M.CURSOR_ARROW, true
local function show_cursor() window.set_cursor(is_visible and shape or "none") end
function M.set_cursor_visible(visible)
	is_visible = visible and true or false
	show_cursor()
end
function M.is_cursor_visible() return is_visible end
-- A picture of the game's own shows as the arrow.
function M.load_cursor() return M.CURSOR_ARROW end
function M.set_cursor(cursor)
	local is_known = cursor == M.CURSOR_CROSSHAIR or cursor == M.CURSOR_HAND or cursor == M.CURSOR_IBEAM
	shape = is_known and cursor or M.CURSOR_ARROW
	show_cursor()
end
function M.reset_cursor() M.set_cursor(nil) end

function M.get_view_size() return 0, 0, window.get_size() end
M.get_window_size = M.get_view_size

-- From the top left.
function M.get_cursor_pos_view() return window.get_pointer_position() end
M.get_cursor_pos = M.get_cursor_pos_view
function M.is_mouse_in_view() return true end

local function mode()
	local width, height = window.get_size()
	return {
		width = width, height = height, scaling_factor = 1, refresh_rate = 60, bits_per_pixel = 32,
		orientation = 0, reflect_x = false, reflect_y = false,
	}
end
function M.get_current_display_id() return 1 end
function M.get_display_modes() return { mode() } end
function M.get_displays()
	local width, height = window.get_size()
	return { { id = 1, name = "Display", bounds = { x = 0, y = 0, width = width, height = height }, mode = mode() } }
end

function M.get_bundle_root() return "." end
function M.get_arguments() return {} end
M.get_parameters = M.get_arguments

-- These are only remembered, so that a settings screen shows what was chosen.
for _, name in ipairs({ "maximized", "borderless", "always_on_top", "console_visible", "cursor_clipped" }) do
	local is_on = false
	M["set_" .. name] = function(value) is_on = value and true or false end
	M["is_" .. name] = function() return is_on end
	M["toggle_" .. name] = function() is_on = not is_on end
end
M.toggle_maximize = M.toggle_maximized

-- These do nothing, and the functions that they are given are never called.
for _, name in ipairs({
	"disable_maximize_button", "disable_minimize_button", "disable_window_resize", "set_window_title", "set_window_icon",
	"set_window_size", "set_view_size", "minimize", "activate", "set_cursor_pos", "set_cursor_pos_view", "move_cursor_to",
	"on_mouse_enter", "on_mouse_leave", "on_click", "on_interaction", "on_cursor_lock_disabled",
}) do
	M[name] = function() end
end

return M
