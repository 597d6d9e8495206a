-- Deletes its object after a while.
go.property("seconds", 2)

function init(self)
	timer.delay(self.seconds, false, function() go.delete() end)
end
