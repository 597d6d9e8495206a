-- Called once, when the GUI comes into the game. Find its nodes with gui.get_node("id").
function init(self)
end

-- Each widget's message has the id of its node, as a hash: message.id == hash("quit").
function on_message(self, message_id, message, sender)
	if message_id == hash("button_pressed") then
		print("Pressed", message.id)
	elseif message_id == hash("value_changed") then
		print("Changed", message.id, message.value)
	end
end
