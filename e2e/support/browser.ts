import type { LaunchOptions } from '@playwright/test';
import { findChromium } from '../../main/launch/installed-programs.mjs';

const DISABLED_FEATURES = [
  // A full Chromium loads two pages for the address bar of each new window: 1.5 s of processor time.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI',
  // The switch counts only once, so what Playwright turns off is named again.
  'AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints',
  'PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
].join();

export const LAUNCH_OPTIONS: LaunchOptions = {
  // Without an installed browser, Playwright uses its own download.
  executablePath: findChromium(),
  args: ['--enable-unsafe-swiftshader', `--disable-features=${DISABLED_FEATURES}`],
};
