go.property("points", 100)

local report = require "lib.report"

function on_message(self, message_id, message)
	if message_id == hash("trigger_response") and message.enter then
		report("points", { amount = self.points })
		sound.play("#chime")
		msg.post("#body", "disable")
		animator.play("#animator", "taken", function() go.delete() end)
	end
end
