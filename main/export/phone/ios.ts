import { buildNumberOf, escapeXml, type NativeProject, patched, type Slot } from './native-project';

const [PROJECT, INFO, ASSETS] = ['App/App.xcodeproj/project.pbxproj', 'App/App/Info.plist', 'App/App/Assets.xcassets'];
const PRIVACY = 'PrivacyInfo.xcprivacy';
/** Xcode names each object of a project by 24 digits of its own. */
const [PRIVACY_FILE_ID, PRIVACY_BUILD_ID] = ['D10AA3A00000000000000001', 'D10AA3A00000000000000002'];

const SIDEWAYS = ['LandscapeLeft', 'LandscapeRight'];
const UPRIGHT = ['Portrait', 'PortraitUpsideDown'];
const ORIENTATIONS = { landscape: SIDEWAYS, portrait: UPRIGHT, any: [...UPRIGHT, ...SIDEWAYS] };

/** Apple refuses an app that uses UserDefaults, where saves are, and gives no reason. CA92.1 is "only for the app's own data". */
const PRIVACY_MANIFEST = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>NSPrivacyAccessedAPITypes</key>
	<array>
		<dict>
			<key>NSPrivacyAccessedAPIType</key>
			<string>NSPrivacyAccessedAPICategoryUserDefaults</string>
			<key>NSPrivacyAccessedAPITypeReasons</key>
			<array>
				<string>CA92.1</string>
			</array>
		</dict>
	</array>
</dict>
</plist>
`;

const buildSetting = (name: string, key: string, value: string): Slot => ({
  name,
  file: PROJECT,
  // Only in the app's own configurations, and not in those of an extension that the user has added.
  pattern: new RegExp(`(INFOPLIST_FILE = App/Info\\.plist;[^}]*?${key} = )[^;]*`, 'g'),
  value,
});

export const IOS: NativeProject = {
  files: (template) =>
    new Map<string, string | Buffer>([
      ...template,
      [`App/App/${PRIVACY}`, PRIVACY_MANIFEST],
      [
        PROJECT,
        patched(
          template.get(PROJECT),
          [
            '/* End PBXBuildFile',
            `\t\t${PRIVACY_BUILD_ID} /* ${PRIVACY} in Resources */ = {isa = PBXBuildFile; fileRef = ${PRIVACY_FILE_ID} /* ${PRIVACY} */; };\n$&`,
          ],
          [
            '/* End PBXFileReference',
            `\t\t${PRIVACY_FILE_ID} /* ${PRIVACY} */ = {isa = PBXFileReference; lastKnownFileType = text.xml; path = ${PRIVACY}; sourceTree = "<group>"; };\n$&`,
          ],
          [/^(\t+)\w+ \/\* capacitor\.config\.json \*\/,$/m, `$&\n$1${PRIVACY_FILE_ID} /* ${PRIVACY} */,`],
          [
            /^(\t+)\w+ \/\* capacitor\.config\.json in Resources \*\/,$/m,
            `$&\n$1${PRIVACY_BUILD_ID} /* ${PRIVACY} in Resources */,`,
          ],
        ),
      ],
      [
        INFO,
        // An iPad keeps to an app's orientations only if the app asks for the whole screen.
        patched(template.get(INFO), [
          '\t<key>UISupportedInterfaceOrientations</key>',
          '\t<key>UIRequiresFullScreen</key>\n\t<true/>\n$&',
        ]),
      ],
    ]),

  slots: ({ id, title, version, orientation }) => [
    buildSetting('id', 'PRODUCT_BUNDLE_IDENTIFIER', id),
    buildSetting('version', 'MARKETING_VERSION', version),
    {
      name: 'build number',
      file: PROJECT,
      pattern: /(CURRENT_PROJECT_VERSION = )[^;]*/g,
      value: String(buildNumberOf(version)),
    },
    {
      name: 'name',
      file: INFO,
      pattern: /(<key>CFBundleDisplayName<\/key>\s*<string>)[^<]*/,
      // Xcode takes `$(` and `${` for the start of a build setting.
      value: escapeXml(title).replace(/\$(?=[({])/g, '$ '),
    },
    {
      name: 'orientation',
      file: INFO,
      pattern: /(<key>UISupportedInterfaceOrientations(?:~ipad)?<\/key>\s*<array>)(?:\s*<string>\w*<\/string>)*/g,
      value: ORIENTATIONS[orientation].map((each) => `\n\t\t<string>UIInterfaceOrientation${each}</string>`).join(''),
    },
  ],

  pictures({ icon, background }) {
    // It is stretched over the screen for the moment before the page, which has the splash, can draw.
    const blank = icon(8, { fill: 0, background });
    return new Map([
      [`${ASSETS}/AppIcon.appiconset/AppIcon-512@2x.png`, icon(1024, { background })],
      ...['', '-1', '-2'].map((ending): [string, Buffer] => [
        `${ASSETS}/Splash.imageset/splash-2732x2732${ending}.png`,
        blank,
      ]),
    ]);
  },
};
