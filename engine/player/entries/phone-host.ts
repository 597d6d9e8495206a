// The first script of a phone app's page. In a plain browser, where `www/` can be tried, the browser does everything.

import { HOST_GLOBAL } from '../../host/game-host';
import { type Capacitor, phoneHost } from '../platform/phone';

const capacitor: Capacitor | undefined = Reflect.get(window, 'Capacitor');
Reflect.set(window, HOST_GLOBAL, capacitor ? phoneHost(capacitor, localStorage, (url) => location.assign(url)) : {});
