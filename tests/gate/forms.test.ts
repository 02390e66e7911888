// loose-form and silent-refusal.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';
import { form } from '../support/list-app.js';

const gate = useRecordedGate('forms');

const NAME = '<label>Name <input id="name"></label>';
const TELLS = `if (!$('name').value.trim()) return void ($('note').textContent = 'Give a name.');`;

describe('loose-form', () => {
  gate.warns('loose-form', {
    'spaces in a required field': [form('<label>Name <input id="name" required></label>'), 'only spaces in "Name"'],
    'a blank in a field with a star, whose label is not tied to it': [
      form('<div><label>Name *</label><input id="name"></div><div><label>Note</label><input></div>'),
      'nothing in "Name *"',
    ],
    'spaces in a field that refuses a blank': [
      form(NAME, `if (!$('name').value) return void ($('note').textContent = 'Give a name.');`),
      'only spaces',
    ],
    'a negative price': [form(`${NAME}<label>가격 <input type="number"></label>`, TELLS), '-7 in "가격"'],
    'an end before its start': [
      form(`${NAME}<label>Start <input type="date"></label><label>End <input type="date"></label>`, TELLS),
      'before the start',
    ],
    'a malformed web address, whose picture is no second fault': [
      form(
        `${NAME}<label>Photo link <input id="link"></label>`,
        `${TELLS} $('list').append(Object.assign(new Image(), { src: $('link').value }));`,
      ),
      '"not a link" in "Photo link"',
    ],
    'a malformed email address': [form(`${NAME}<label>Email <input></label>`, TELLS), '"mina.example" in "Email"'],
  });

  gate.saysNothing('loose-form', {
    'an optional field': form(NAME),
    'an amount that may be negative': form(`${NAME}<label>Stock change <input type="number"></label>`, TELLS),
    'what the browser refuses': form(
      `${NAME}<label>Price <input type="number" min="0"></label><label>Email <input type="email"></label>`,
      TELLS,
    ),
    'a refusal that empties the form': form(
      `${NAME}<label>Price <input id="price" type="number"></label>`,
      `${TELLS} if ($('price').value < 0) return $('form').reset(), void ($('note').textContent = 'Not below zero.');`,
    ),
  });
});

describe('silent-refusal', () => {
  const MUTE = `if (!$('name').value.trim()) return;`;

  gate.warns('silent-refusal', {
    'a blank that is dropped': [form(NAME, MUTE), 'nothing in "Name"'],
    'a number that is dropped, while the message on a blank still shows': [
      form(`${NAME}<label>Quantity <input id="n" type="number"></label>`, `${TELLS} if ($('n').value < 0) return;`),
      '-7 in "Quantity"',
    ],
    'spaces that the browser lets through': [form(NAME.replace('id=', 'required id='), MUTE), 'only spaces'],
  });

  gate.saysNothing('silent-refusal', {
    'a message that stays from one refusal to the next': form(NAME, TELLS),
    "the browser's own message": form(NAME.replace('id=', 'required pattern=".*\\S.*" id='), MUTE),
    'a field that is marked': form(
      NAME,
      `if (!$('name').value.trim()) return void ($('name').style.outline = 'solid red');`,
    ),
    'a disabled button':
      form(NAME, MUTE) +
      `<script>($('name').oninput = () => ($('add').disabled = !$('name').value.trim()))();</script>`,
  });
});
