-- Loads the levels in turn, and keeps the score, the lives and the best score.
go.property("lives", 3)

local LEVELS = { "#meadow", "#cave" }
local SAVE_FILE = sys.get_save_file("lantern", "best")

local function show_status(self)
	msg.post("#hud", "status", { score = self.score, lives = self.lives_left })
end

local function show_menu(self, headline)
	if self.score > self.best then
		self.best = self.score
		sys.save(SAVE_FILE, { best = self.best })
	end
	msg.post("/title", "enable")
	msg.post("#hud", "disable")
	msg.post("#menu", "show", { headline = headline, score = self.score, best = self.best })
end

-- With no number, it only leaves the level that is running.
local function go_to_level(self, number)
	if self.level then msg.post(LEVELS[self.level], "unload") end
	self.level = number
	if number then msg.post(LEVELS[number], "load") end
end

function init(self)
	self.score, self.best = 0, sys.load(SAVE_FILE).best or 0
	show_menu(self)
end

function on_message(self, message_id, message, sender)
	if message_id == hash("start") then
		self.score, self.lives_left = 0, self.lives
		msg.post("/title", "disable")
		msg.post("#hud", "enable")
		show_status(self)
		go_to_level(self, 1)
	elseif message_id == hash("proxy_loaded") then
		msg.post(sender, "enable")
	elseif message_id == hash("points") then
		self.score = self.score + message.amount
		show_status(self)
	elseif message_id == hash("life_lost") then
		self.lives_left = self.lives_left - 1
		show_status(self)
		if self.lives_left > 0 then return end
		go_to_level(self, nil)
		show_menu(self, "The lantern went out")
	elseif message_id == hash("level_done") then
		print("Level " .. self.level .. " done, with " .. self.score .. " points")
		local is_last = self.level == #LEVELS
		go_to_level(self, not is_last and self.level + 1 or nil)
		if is_last then show_menu(self, "Both beacons are lit") end
	end
end
