-- This takes the place of the native part of the library defold-event, which runs a callback as the script that gave it.
return { get = debug.getinstance, set = debug.setinstance, log_error = print }
