function on_message(self, message_id, message)
	if message_id == hash("show") then
		msg.post("#", "enable")
		if message.headline then gui.set_text(gui.get_node("headline"), message.headline .. ". You scored " .. message.score .. ".") end
		gui.set_text(gui.get_node("best"), message.best > 0 and "Best " .. message.best or "")
	elseif message_id == hash("button_pressed") then
		msg.post("#", "disable")
		msg.post("#rules", "start")
	elseif message_id == hash("value_changed") then
		sound.set_group_gain("music", message.value and 1 or 0)
	end
end
