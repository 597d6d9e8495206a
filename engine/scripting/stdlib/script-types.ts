import { PREFAB_SUFFIX, SCENE_SUFFIX, SETTINGS_PATH } from '../../base/paths';
import { soundValues } from '../../document/checks/validation';
import type { ScriptTypes } from '../../document/model/script-types';
import { pathsIn } from '../api/project-names';

const ON_PROPERTY =
  '<const Target extends Address, Name extends string>(url: Target, property: PropertyAt<Target, Name>';
const CONFIG_TEXT = [
  '(key: string, defaultValue: string): string',
  '(key: string, defaultValue?: string): string | undefined',
];

export const scriptTypes: ScriptTypes = {
  declarations: `
  /** One of the EASING_ constants, or the samples of a curve. */
  export type EasingLike = number | readonly number[];
  export interface TimerInfo { time_remaining: number; delay: number; repeating: boolean }
  export interface SystemInfo {
    system_name: string; system_version: string; api_version: string; language: string; device_language: string;
    territory: string; gmt_offset: number; user_agent: string;
  }
  export interface SafeArea {
    x: number; y: number; width: number; height: number;
    inset_left: number; inset_top: number; inset_right: number; inset_bottom: number;
  }
  /** What a material's constant takes. */
  export type ConstantInput = number | Vec3Like | Vec4 | Matrix4;
  export type PlayOptions = Options<{ blend_duration: number; offset: number; playback_rate: number }>;
  type Widened<T> = T extends number ? number : T extends string ? string : T extends boolean ? boolean : T;`,
  functions: {
    'go.get': [`${ON_PROPERTY}, options?: { key?: string }): PropertyValue<Target, Name>`],
    'go.set': [`${ON_PROPERTY}, value: NoInfer<PropertyInput<Target, Name>>, options?: { key?: string }): void`],
    'go.animate': [
      `${ON_PROPERTY}, playback: number, to: NoInfer<PropertyGoal<Target, Name>>, easing: EasingLike, duration: number, delay?: number, completeFunction?: (url: Url, property: string) => void): Promise<boolean>`,
      `${ON_PROPERTY}, options: AnimateOptions<NoInfer<PropertyGoal<Target, Name>>>): Promise<boolean>`,
    ],
    'go.cancel_animations': [`${ON_PROPERTY.replace('property:', 'property?:')}): void`],
    'go.*': { scale: 'Vec3Like | number' },
    'go.delete': { id: 'Address | readonly Address[] | Record<string, Address> | boolean' },
    'go.delete_all': { ids: 'readonly Address[] | Record<string, Address>' },
    'msg.post': [
      '<Name extends string, Receiver extends Address>(receiver: Receiver, messageId: IsSystem<Receiver> extends true ? Name : PostedName<Name>, ...message: NoInfer<IsSystem<Receiver> extends true ? [message?: object] : PostedData<Name>>): void',
    ],
    'msg.url': { address_or_socket: 'Address' },
    'timer.delay': { callback: '(handle: number, timeElapsed: number) => void' },
    'timer.get_info': { returns: 'TimerInfo | undefined' },
    'sys.get_config': CONFIG_TEXT,
    'sys.get_config_string': CONFIG_TEXT,
    'sys.get_config_number': { default_value: 'number', returns: 'number' },
    'sys.get_config_int': { default_value: 'number', returns: 'number' },
    'sys.get_config_boolean': { default_value: 'boolean', returns: 'boolean' },
    'sys.*': { table: 'object' },
    'sys.load': ['<Saved = Loose>(filename: string): Saved'],
    'sys.deserialize': ['<Saved = Loose>(text: string): Saved'],
    'sys.load_resource': { filename: 'Named<FilePath>' },
    'sys.list_saves': { returns: 'string[]' },
    'sys.open_url': { attributes: 'object' },
    'sys.request': [
      '<Value = unknown>(name: string, argument?: unknown, callback?: (value: Value | undefined, error?: string) => void): void',
    ],
    'sys.get_sys_info': { returns: 'SystemInfo' },
    'sys.get_engine_info': { returns: '{ version: string; version_sha1: string; is_debug: boolean }' },
    'sys.get_application_info': { returns: '{ installed: boolean }' },
    'sys.get_ifaddrs': { returns: 'never[]' },
    'window.get_safe_area': { returns: 'SafeArea' },
    'window.set_listener': { callback: '(event: number, data: { width?: number; height?: number }) => void' },
  },
  properties: { enabled: 'boolean' },
  names: {
    FilePath: (project) => pathsIn(project),
    // An imported script names a scene by Defold's endings.
    ScenePath: (project) =>
      soundValues(project, SETTINGS_PATH)?.defoldRules ? undefined : pathsIn(project, [SCENE_SUFFIX, PREFAB_SUFFIX]),
  },
};
