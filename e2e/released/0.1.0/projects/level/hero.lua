local counter = require("lib.counter")
go.property("speed", 40)
go.property("friend", msg.url())

function init(self)
	msg.post(".", "acquire_input_focus")
	print("speed", self.speed, sys.get_config_string("game.title"), sys.load_resource("/notes.txt"))
	local saved = sys.load(sys.get_save_file("frozen", "slot"))
	print("saved", saved.level, saved.name, saved.at)
	print("tile", tilemap.get_tile("/map#level", "ground", 3, 1), "random", math.random(1000))
	print("text", resource.get_text_metrics("/art/title.font.json", "AB C").width)
	collectionfactory.create("#collectionFactory", vmath.vector3(200, 120, 0))
	msg.post("#collectionProxy", "load")
	sound.play("#sound", nil, function() print("sound done") end)
	sprite.play_flipbook("#sprite", "blink", function() print("blink done") end)
	go.animate("/flag", "position.y", go.PLAYBACK_ONCE_FORWARD, 90, go.EASING_OUTQUAD, 1)
	timer.delay(0.5, true, function() print("tick", counter.next()) end)
end

function on_message(self, id, message, sender)
	if id == hash("proxy_loaded") then msg.post(sender, "init") msg.post(sender, "enable") end
end

function on_input(self, id, action)
	if id == hash("right") then go.set_position(go.get_position() + vmath.vector3(self.speed / 60, 0, 0)) end
	if id == hash("fire") and action.pressed then
		print("fired", factory.create("#factory", go.get_position() + vmath.vector3(0, 30, 0)))
		msg.post("/hud#hud", "score", { value = 10 })
	end
end
