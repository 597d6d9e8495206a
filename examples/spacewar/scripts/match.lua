-- The rules: rounds, the score and the winner. Each match that the player wins brings a better opponent.
go.property("points_to_win", 5)
go.property("pause", 2.8) -- seconds between rounds, in which the last shots burn out
go.property("orbit", 220) -- the radius that the ships start at

local RANKS = { "CADET", "PILOT", "CAPTAIN", "ACE", "LEGEND" }
local WHITE = vmath.vector4(0.93, 0.95, 1, 1)

local function announce(title, detail, color, seconds)
	label.set_text("/banner#title", title)
	label.set_text("/banner#detail", detail)
	for _, url in ipairs({ "/banner#title", "/banner#detail" }) do
		go.cancel_animations(url)
		go.set(url, "color", url == "/banner#title" and color or WHITE)
		if seconds then go.animate(url, "color.w", go.PLAYBACK_ONCE_FORWARD, 0, go.EASING_INQUAD, 0.5, seconds) end
	end
end

local function show_score(self)
	label.set_text("/blue_score#points", self.blue)
	label.set_text("/red_score#points", self.red)
	label.set_text("/red_score#name", RANKS[self.rank])
end

local function start_fight(self)
	self.state, self.round, self.lost = "fighting", self.round + 1, {}
	local is_close = math.max(self.blue, self.red) >= self.points_to_win - 1
	announce("ROUND " .. self.round, is_close and "Match point" or "First to " .. self.points_to_win, WHITE, 1)
	sound.play("#fanfare")
	msg.post("/red#pilot", "fight", { rank = self.rank })
end

local function next_round(self)
	local angle = 180 + self.round * 50
	msg.post("/blue#ship", "enter_orbit", { radius = self.orbit, angle = angle })
	msg.post("/red#ship", "enter_orbit", { radius = self.orbit, angle = angle + 180 })
	start_fight(self)
end

local function restart(self)
	if self.timer then timer.cancel(self.timer) end
	self.blue, self.red, self.round = 0, 0, 0
	show_score(self)
	next_round(self)
end

local function end_match(self, winner, color)
	self.state = "over"
	if winner == "red" then
		announce("DEFEAT", "Press Enter for a rematch", color)
	else
		self.rank = math.min(self.rank + 1, #RANKS)
		announce("VICTORY", "Press Enter to face the " .. RANKS[self.rank]:lower(), color)
	end
end

local function end_round(self)
	self.state = "between"
	msg.post("/red#pilot", "cease_fire")
	if self.lost[hash("/blue")] and self.lost[hash("/red")] then
		announce("DRAW", "Both ships are lost", WHITE)
	else
		local winner = self.lost[hash("/red")] and "blue" or "red"
		local points = "/" .. winner .. "_score#points"
		self[winner] = self[winner] + 1
		show_score(self)
		go.set(points, "scale", vmath.vector3(1.6))
		go.animate(points, "scale", go.PLAYBACK_ONCE_FORWARD, vmath.vector3(1), go.EASING_OUTBACK, 0.5)
		if self[winner] >= self.points_to_win then return end_match(self, winner, go.get(points, "color")) end
		announce(winner:upper() .. " SCORES", "", go.get(points, "color"))
	end
	self.timer = timer.delay(self.pause, false, next_round)
end

function init(self)
	self.state, self.rank, self.blue, self.red, self.round, self.lost = "title", 1, 0, 0, 0, {}
	msg.post(".", "acquire_input_focus")
end

function on_input(self, action_id, action)
	if not action.pressed then return end
	if self.state == "title" then
		start_fight(self)
	elseif action_id == hash("restart") then
		restart(self)
	end
end

-- Judged after physics, so that two ships lost in one step are a draw.
function late_update(self)
	if self.state == "fighting" and next(self.lost) then end_round(self) end
end

function on_message(self, message_id, message, sender)
	if message_id == hash("ship_destroyed") then self.lost[sender.path] = true end
end
