local HEARTS = 3

function on_message(self, message_id, message)
	if message_id ~= hash("status") then return end
	local score = gui.get_node("score")
	gui.set_text(score, message.score)
	gui.set_scale(score, vmath.vector3(1.25))
	gui.animate(score, "scale", vmath.vector3(1), gui.EASING_OUTQUAD, 0.2)
	for i = 1, HEARTS do gui.set_alpha(gui.get_node("heart" .. i), i <= message.lives and 1 or 0.2) end
end
