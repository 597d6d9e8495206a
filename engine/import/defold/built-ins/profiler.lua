-- This takes the place of Defold's profiler module. It measures nothing, as in a release build of Defold.
local M = {
	MODE_RUN = 1, MODE_PAUSE = 2, MODE_SHOW_PEAK_FRAME = 3, MODE_RECORD = 4,
	VIEW_MODE_FULL = 1, VIEW_MODE_MINIMIZED = 2,
}

for _, name in ipairs({ "get_memory_usage", "get_cpu_usage", "recorded_frame_count" }) do
	M[name] = function() return 0 end
end

for _, name in ipairs({
	"enable", "enable_ui", "set_ui_mode", "set_ui_view_mode", "set_ui_vsync_wait_visible", "view_recorded_frame",
	"dump_frame", "log_text", "scope_begin", "scope_end",
}) do
	M[name] = function() end
end

return M
