// What the export dialog and the command line say of each target.

import type { ARCHITECTURES, Target } from '../document/schema/export-settings';

/** What an export is asked for, besides the game and where it goes. */
export interface TargetOptions {
  /** By default `web`. */
  target?: Target;
  arch?: (typeof ARCHITECTURES)[number];
  /** A folder with Electron's runtime, which is then not downloaded. */
  runtime?: string;
}

export interface TargetInfo {
  label: string;
  makes: string;
  /** What its makers have never seen run. */
  untried?: string;
}

const DESKTOP_UNTRIED =
  "Diorama's desktop export has not been run in Electron by its makers. Start your app yourself before you ship it.";
const phoneUntried = (tool: string): string =>
  `Diorama's phone export has not been built in ${tool} or run on a phone by its makers. Try your app yourself before you ship it.`;

export const TARGET_INFO: Record<Target, TargetInfo> = {
  web: { label: 'Web', makes: 'A game that runs in any browser.' },
  pwa: {
    label: 'Web app',
    makes: 'A web game that players can install, and start without a network. It must be served over https.',
    untried: "Diorama's web app export has not been installed on a phone by its makers. Try yours on one.",
  },
  windows: { label: 'Windows', makes: 'A folder with the game as a program of its own.', untried: DESKTOP_UNTRIED },
  macos: { label: 'macOS', makes: 'A folder with the game as an app of its own.', untried: DESKTOP_UNTRIED },
  linux: { label: 'Linux', makes: 'A folder with the game as a program of its own.', untried: DESKTOP_UNTRIED },
  android: {
    label: 'Android',
    makes: 'A Capacitor project to build in Android Studio. Exporting again keeps your changes to it.',
    untried: phoneUntried('Android Studio'),
  },
  ios: {
    label: 'iOS',
    makes: 'A Capacitor project to build in Xcode. Exporting again keeps your changes to it.',
    untried: phoneUntried('Xcode'),
  },
};
