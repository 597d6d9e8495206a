-- This takes the place of Defold's http module. A game cannot reach the network here, so each request fails.
local M = {}

function M.request(url, _method, callback)
	if not callback then return end
	timer.delay(0, false, function(self)
		callback(self, hash("http_response"), { status = 0, response = "", headers = {}, url = url })
	end)
end

return M
