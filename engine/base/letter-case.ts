export const camelCase = (name: string): string => name.replace(/_([a-z\d])/g, (_, next) => next.toUpperCase());

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Upper-cases the first letter, and leaves the rest. */
export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
