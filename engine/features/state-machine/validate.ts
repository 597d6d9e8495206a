import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { MachineData, Parameter, State, Transition } from './fields';

const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);

export function noSuch(noun: 'state' | 'parameter', items: readonly { name: string }[], name: string): string {
  const names = namesOf(items);
  const advice = didYouMean(name, names) || ` It has ${names.slice(0, 8).join(', ') || 'none'}.`;
  return `The state machine has no ${noun} "${name}".${advice}`;
}

const error = (field: string, message: string): Finding => ({ severity: 'error', field, message });
const warning = (field: string, message: string): Finding => ({ severity: 'warning', field, message });

function badNames(list: string, noun: string, items: readonly { name: string }[]): Finding[] {
  const seen = new Set<string>();
  return items.flatMap(({ name }, i) => {
    const fault =
      name === ''
        ? `A ${noun} needs a name.`
        : seen.has(name) && `There is already a ${noun} "${name}". Choose another name.`;
    seen.add(name);
    return fault ? error(`${list}[${i}].name`, fault) : [];
  });
}

function sourceFindings({ name, type, source, ...rest }: Parameter, i: number): Finding[] {
  const at = `parameters[${i}]`;
  if (source === 'message' && type !== 'trigger')
    return [error(`${at}.source`, `Only a trigger can come from a message. Make "${name}" a trigger.`)];
  if (source === 'speed' && type === 'direction')
    return [error(`${at}.source`, `A speed points nowhere. Let "${name}" read the heading.`)];
  if (source !== 'property' && source !== 'action' && source !== 'message') return [];
  const isUnset =
    source === 'action' && type === 'direction'
      ? rest.left + rest.right + rest.up + rest.down === ''
      : rest[source] === '';
  return isUnset ? [warning(`${at}.source`, `"${name}" has no ${source} to read yet. Name one.`)] : [];
}

const isInstant = ({ atEnd, after, conditions }: Transition): boolean =>
  !atEnd && after === 0 && conditions.length === 0;

/** The first loop of transitions that wait for nothing. A state always leaves by the first such one that it has. */
function instantLoop(states: readonly State[]): string[] | undefined {
  const next = new Map(states.map(({ name, transitions }) => [name, transitions.find(isInstant)?.to]));
  const cleared = new Set<string>();
  for (const { name } of states) {
    const path: string[] = [];
    let at: string | undefined = name;
    for (; at !== undefined && !cleared.has(at); at = next.get(at)) {
      cleared.add(at);
      path.push(at);
    }
    if (at !== undefined && path.includes(at)) return [...path.slice(path.indexOf(at)), at];
  }
  return undefined;
}

export function validate({ start, parameters, states, anyState }: MachineData): Finding[] {
  const findings = [
    ...badNames('states', 'state', states),
    ...badNames('parameters', 'parameter', parameters),
    ...parameters.flatMap(sourceFindings),
  ];
  const stateNames = new Set(namesOf(states));
  const checkParameter = (at: string, name: string, type?: Parameter['type']): void => {
    const found = parameters.find((each) => each.name === name);
    if (!found) findings.push(error(at, noSuch('parameter', parameters, name)));
    else if (type && found.type !== type) findings.push(error(at, `"${name}" is a ${found.type}. Choose a ${type}.`));
  };
  const checkTransitions = (owner: string, transitions: readonly Transition[]): void => {
    for (const [k, { to, conditions }] of transitions.entries()) {
      const at = `${owner}.transitions[${k}]`;
      if (!stateNames.has(to)) findings.push(error(`${at}.to`, noSuch('state', states, to)));
      for (const [n, { parameter }] of conditions.entries()) {
        const field = `${at}.conditions[${n}].parameter`;
        if (parameter === '') findings.push(warning(field, 'A condition with no parameter never holds. Choose one.'));
        else checkParameter(field, parameter);
      }
    }
  };
  if (start !== '' && !stateNames.has(start)) findings.push(error('start', noSuch('state', states, start)));
  checkTransitions('anyState', anyState.transitions);
  for (const [i, { name, transitions, directions, facing, speedBy }] of states.entries()) {
    checkTransitions(`states[${i}]`, transitions);
    if (speedBy !== '') checkParameter(`states[${i}].speedBy`, speedBy, 'number');
    if (directions === 'one') continue;
    if (facing !== '') checkParameter(`states[${i}].facing`, facing, 'direction');
    else if (!parameters.some(({ type }) => type === 'direction'))
      findings.push(
        warning(`states[${i}].facing`, `"${name}" always faces right. Add a parameter that is a direction.`),
      );
  }
  const loop = instantLoop(states);
  if (!loop) return findings;
  const message = `${loop.join(' > ')} is a loop of transitions that wait for nothing, so it goes round in every step. Give one a condition, or turn on its At end.`;
  return [...findings, warning(`states[${namesOf(states).indexOf(loop[0])}].name`, message)];
}
