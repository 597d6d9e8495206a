function init(self)
	gauge.fill("#gauge", 0.5, function(self, message_id, message)
		print(message.level, go.get("#gauge", "shown"))
	end)
end
