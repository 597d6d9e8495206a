-- Tells the game what happened in a level. A level that is played on its own has no game to tell, and prints it.
return function(event, message)
	if go.exists("main:/game") then msg.post("main:/game#rules", event, message or {}) else print(event) end
end
