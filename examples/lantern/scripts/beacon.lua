-- The end of a level. Its clip lights it, and the event in that clip lets the sparks fly.
local report = require "lib.report"

function on_message(self, message_id, message)
	if message_id == hash("trigger_response") and message.enter then
		msg.post("#body", "disable")
		animator.play("#animator", "kindle", function() report("level_done") end)
	elseif message_id == hash("animation_event") and message.id == hash("flare") then
		sound.play("#fanfare")
		particlefx.play("#sparks")
	end
end
