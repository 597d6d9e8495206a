import { hexOf } from '../game-look';
import { buildNumberOf, escapeXml, type NativeProject, patched, type Slot } from './native-project';

/** The Java package is not the game's id, which may change and may have a word that Java reserves. */
const JAVA_PACKAGE = 'app.diorama.game';
const [GRADLE, MANIFEST, RES] = ['app/build.gradle', 'app/src/main/AndroidManifest.xml', 'app/src/main/res'];
const TEMPLATE_ACTIVITY = 'app/src/main/java/com/getcapacitor/myapp/MainActivity.java';
/** Capacitor's example tests and its own logo. */
const UNUSED = /^app\/src\/(?:test|androidTest|main\/java|main\/res\/drawable[\w-]*)\//;

const ORIENTATIONS = { landscape: 'userLandscape', portrait: 'userPortrait', any: 'fullUser' };
/** Pixels to one of Android's units of length. */
const DENSITIES = { mdpi: 1, hdpi: 1.5, xhdpi: 2, xxhdpi: 3, xxxhdpi: 4 };
/** In those units. A launcher shows only the middle of an adaptive icon, and may cut that to a circle. */
const SIDES = { icon: 48, adaptive: 108, shown: 72 };

/** Android reads quotes and backslashes in a string, and takes `@` or `?` at its start for a reference. */
const resourceText = (text: string): string => escapeXml(text.replace(/['"\\]|^[@?]/g, '\\$&'));

const stringSlot = (name: string, key: string, value: string): Slot => ({
  name,
  file: `${RES}/values/strings.xml`,
  pattern: new RegExp(`(<string name="${key}">)[^<]*`, 'g'),
  value: resourceText(value),
});

export const ANDROID: NativeProject = {
  files: (template) =>
    new Map<string, string | Buffer>([
      ...[...template].filter(([path]) => !UNUSED.test(path)),
      [GRADLE, patched(template.get(GRADLE), [/namespace = "[^"]+"/, `namespace = "${JAVA_PACKAGE}"`])],
      [
        `app/src/main/java/${JAVA_PACKAGE.replaceAll('.', '/')}/MainActivity.java`,
        patched(template.get(TEMPLATE_ACTIVITY), [/package [^;]+/, `package ${JAVA_PACKAGE}`]),
      ],
      [
        MANIFEST,
        patched(
          template.get(MANIFEST),
          // On a tablet, Android 16 holds to the orientation of games only.
          [/( +)android:allowBackup/, '$1android:appCategory="game"\n$&'],
          [/( +)android:launchMode/, '$1android:screenOrientation=""\n$&'],
        ),
      ],
      [
        `${RES}/values/styles.xml`,
        patched(template.get(`${RES}/values/styles.xml`), [
          /( +)<item name="android:background">@drawable\/splash<\/item>/,
          '$1<item name="android:background">@color/ic_launcher_background</item>\n$1<item name="windowSplashScreenBackground">@color/ic_launcher_background</item>',
        ]),
      ],
    ]),

  slots: ({ id, title, version, orientation, background }) => [
    { name: 'id', file: GRADLE, pattern: /(applicationId\s*=?\s*["'])[^"']*/g, value: id },
    { name: 'version', file: GRADLE, pattern: /(versionName\s*=?\s*["'])[^"']*/g, value: version },
    { name: 'version code', file: GRADLE, pattern: /(versionCode\s*=?\s*)\d+/g, value: String(buildNumberOf(version)) },
    {
      name: 'orientation',
      file: MANIFEST,
      pattern: /(android:screenOrientation=")[^"]*/,
      value: ORIENTATIONS[orientation],
    },
    stringSlot('name', 'app_name', title),
    stringSlot('title', 'title_activity_main', title),
    stringSlot('package name', 'package_name', id),
    stringSlot('link scheme', 'custom_url_scheme', id),
    {
      name: 'background',
      file: `${RES}/values/ic_launcher_background.xml`,
      pattern: /(<color name="ic_launcher_background">)[^<]*/,
      value: hexOf(background),
    },
  ],

  pictures: ({ icon }) =>
    new Map(
      Object.entries(DENSITIES).flatMap(([density, scale]) => {
        const [start, plain] = [`${RES}/mipmap-${density}/ic_launcher`, icon(SIDES.icon * scale)];
        return [
          [`${start}.png`, plain],
          [`${start}_round.png`, plain],
          [`${start}_foreground.png`, icon(SIDES.adaptive * scale, { fill: SIDES.shown / SIDES.adaptive })],
        ];
      }),
    ),
};
