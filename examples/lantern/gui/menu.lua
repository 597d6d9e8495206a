local BUTTONS = { "play", "music" }
local CHOSEN, PLAIN = vmath.vector4(1, 0.8, 0.3, 1), vmath.vector4(0.62, 0.55, 0.85, 1)

local function choose(self, index)
	self.chosen = index
	for i, name in ipairs(BUTTONS) do gui.set_color(gui.get_node(name), i == index and CHOSEN or PLAIN) end
end

local function press(self)
	if BUTTONS[self.chosen] == "play" then
		msg.post("#", "disable")
		msg.post("#", "release_input_focus")
		msg.post("#rules", "start")
	else
		local is_on = sound.get_group_gain("music") == 0
		sound.set_group_gain("music", is_on and 1 or 0)
		gui.set_text(gui.get_node("music_label"), is_on and "Music: on" or "Music: off")
	end
end

function on_message(self, message_id, message)
	if message_id ~= hash("show") then return end
	msg.post("#", "enable")
	msg.post("#", "acquire_input_focus")
	if message.headline then gui.set_text(gui.get_node("headline"), message.headline .. ". You scored " .. message.score .. ".") end
	gui.set_text(gui.get_node("best"), message.best > 0 and "Best " .. message.best or "")
	choose(self, 1)
end

function on_input(self, action_id, action)
	local is_over = false
	for i, name in ipairs(BUTTONS) do
		if (action_id == nil or action_id == hash("click")) and gui.pick_node(gui.get_node(name), action.x, action.y) then
			is_over = true
			choose(self, i)
		end
	end
	if not action.pressed then return end
	if action_id == hash("up") or action_id == hash("down") then choose(self, self.chosen % #BUTTONS + 1) end
	if action_id == hash("confirm") or (action_id == hash("click") and is_over) then press(self) end
end
