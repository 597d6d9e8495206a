import { joinFieldPath } from '../../base/field-path';
import { isJsonObject, type Json } from '../../base/json';
import { type Finding, messageOf } from '../../base/problem';
import { checkValues } from '../../document/schema/field-check';
import { createDesc, EMITTER_FIELDS, getParticleCount, MAX_PARTICLES, type ParticleDesc } from './descriptor';

/** Keeps the count of births a whole number that a float holds exactly. */
const MIN_REPEAT_SECONDS = 0.01;

/** The rules across the fields of one emitter, whose own path is `parent`. */
export function emitterFindings(desc: ParticleDesc, parent = ''): Finding[] {
  const findings: Finding[] = [];
  const report = (name: string, fault: string, label: string, value: Json): void => {
    const field = joinFieldPath(parent, name);
    findings.push({
      severity: 'error',
      field,
      message: `${field} ${fault}`,
      quickFix: { label, set: [{ field, value }] },
    });
  };
  const isBurst = 'burst' in desc.emission;
  if (isBurst && desc.prewarm) {
    report('prewarm', 'cannot be on for a burst. Turn prewarm off, or emit at a rate.', 'Turn prewarm off', false);
  }
  if (!isBurst && desc.autoDisableWhenFinished && desc.duration === 0) {
    const fault = 'cannot be on for continuous emission, which never finishes. Turn it off, or set a duration.';
    report('autoDisableWhenFinished', fault, 'Turn auto-disable off', false);
  }
  if (isBurst && desc.repeatSeconds > 0) {
    const least = Math.max(desc.lifetime[1], MIN_REPEAT_SECONDS);
    if (desc.repeatSeconds < least) {
      const fault = `must be at least ${least}, so that one burst ends before the next. Raise it, or shorten the lifetime.`;
      report('repeatSeconds', fault, `Repeat every ${least} s`, least);
    }
    if (desc.autoDisableWhenFinished) {
      const fault = 'cannot be on for a burst that repeats, which never finishes. Turn it off, or stop repeating.';
      report('autoDisableWhenFinished', fault, 'Turn auto-disable off', false);
    }
  }
  const count = getParticleCount(desc);
  if (count > MAX_PARTICLES) {
    const fault = `needs ${count} particles, over the limit of ${MAX_PARTICLES}. Emit fewer${isBurst ? '' : ', or shorten the lifetime'}.`;
    const most = isBurst ? { burst: MAX_PARTICLES } : { rate: Math.floor(MAX_PARTICLES / desc.lifetime[1]) };
    report('emission', fault, 'Emit as many as fit', most);
  }
  return findings;
}

/** Why a descriptor cannot play, or an empty string. Omitted fields take their defaults. It never throws. */
export function validationError(desc: unknown): string {
  try {
    if (!isJsonObject(desc)) return 'A particle descriptor must be an object. Start from a preset.';
    const [finding] = checkValues(EMITTER_FIELDS, desc);
    return (finding ?? emitterFindings(createDesc(desc as Partial<ParticleDesc>))[0])?.message ?? '';
  } catch (error) {
    return `The descriptor holds something that is not plain data: ${messageOf(error)}`;
  }
}

/** Checks a descriptor without playing or changing it. */
export function tryValidate(desc: unknown): { ok: boolean; error: string } {
  const error = validationError(desc);
  return { ok: error === '', error };
}
