import { defineConfig } from '@playwright/test';
import { findChromium } from './main/launch/installed-programs.mjs';

const DISABLED_FEATURES = [
  // A full Chromium loads two pages for the address bar of each new window: 1.5 s of processor time a test.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI',
  // The switch counts only once, so what Playwright turns off is named again.
  'AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints',
  'PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
].join();

export default defineConfig({
  testDir: 'e2e',
  // Software WebGL is heavy, but much of each test waits on one thread, so two at once fit on two cores.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    // Without an installed browser, Playwright uses its own download.
    launchOptions: {
      executablePath: findChromium(),
      args: ['--enable-unsafe-swiftshader', `--disable-features=${DISABLED_FEATURES}`],
    },
  },
});
