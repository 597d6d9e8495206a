-- This takes the place of Defold's html5 module. A game cannot reach its page here, so it returns nothing, and html5 is
-- nil as it is in Defold outside a browser.

-- Scripts also take the system's name as a promise that html5 is there, so it must not be "HTML5".
local get_sys_info = sys.get_sys_info
function sys.get_sys_info(...)
	local info = get_sys_info(...)
	if info.system_name == "HTML5" then info.system_name = "Linux" end
	return info
end
