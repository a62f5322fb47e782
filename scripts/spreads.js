import { parse } from 'acorn';
import { simple as walk } from 'acorn-walk';

const NOTHING = '...null,';

/**
 * In Node 20, `{ ...defaults, name }` gives every object that it makes a hidden class of its own.
 * That is twenty times as slow to make, and slow ever after to read and to collect. Only an object
 * that is spread first does this, so each such literal is made to spread `null` before it.
 */
export function withoutLeadingSpreads(code) {
  const starts = [];
  walk(parse(code, { ecmaVersion: 'latest' }), {
    ObjectExpression({ properties: [first] }) {
      if (first?.type === 'SpreadElement') starts.push(first.start);
    },
  });
  const cuts = [0, ...starts.sort((a, b) => a - b)];
  return cuts.map((start, index) => code.slice(start, cuts[index + 1])).join(NOTHING);
}
