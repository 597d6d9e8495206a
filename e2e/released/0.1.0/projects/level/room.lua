function init(self)
	print("room", msg.url())
end
