import type { LaunchOptions } from '@playwright/test';
import { findChromium, findProgram } from '../../main/launch/installed-programs.mjs';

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

/** Chromium without its windows, whose making is a fifth of a short test's cost. Without it, the full browser is used. */
export const HEADLESS_SHELL_OPTIONS: LaunchOptions = {
  executablePath: process.env.DIORAMA_BROWSER || (findProgram('chromium-headless-shell') ?? findChromium()),
  // As in a full browser, a game's frame gets a process of its own.
  args: [...(LAUNCH_OPTIONS.args ?? []), '--site-per-process'],
};
