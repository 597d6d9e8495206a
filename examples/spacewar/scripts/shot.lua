-- A shot. Once it is spent, its object stays until the trail has faded.
go.property("lifetime", 2.6) -- seconds
go.property("fade", 0.8) -- seconds that the trail outlives it

local function finish(self)
	if self.spent then return end
	self.spent = true
	msg.post("#sprite", "disable")
	msg.post("#body", "disable")
	particlefx.stop("#trail")
	timer.delay(self.fade, false, function() go.delete() end)
end

function init(self)
	timer.delay(self.lifetime, false, finish)
end

function late_update(self)
	if not self.spent then motion.wrap(go.get("#sprite", "size.x") / 4) end
end

function on_message(self, message_id, message)
	if message_id == hash("collision_response") and not self.spent then
		msg.post(message.other_id, "shot")
		finish(self)
	end
end
