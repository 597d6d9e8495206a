-- This takes the place of the native module that lets one script's code run as another script.
return { Get = debug.getinstance, Set = debug.setinstance }
