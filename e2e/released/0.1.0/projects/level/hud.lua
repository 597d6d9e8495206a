function on_message(self, id, message)
	if id ~= hash("score") then return print(id) end
	gui.set_text(gui.get_node("score"), message.value)
	print("score", gui.get_text(gui.get_node("score")), gui.get_position(gui.get_node("button/back")))
end
