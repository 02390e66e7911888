// An app and a feature that use each built-in step, and check its effect.
import { page } from '../support/sandbox.js';

export const EVERY_STEP_APP = {
  'index.html': page(`<h1>Home</h1><p id="out"></p>
<script>
  var say = (text) => (out.textContent = text);
  say(localStorage.user ? 'Hello ' + localStorage.user : 'Width ' + innerWidth);
  onkeydown = (event) => void (event.ctrlKey && say('Chord ' + event.key));
</script>
<a href="next.html?from=home">Next</a> <a href="next.html" target="_blank">Help</a>
<div role="tab" onclick="say('Odd tab')">It's "odd" \${x}</div>
<span ondblclick="say('Twice')" onmouseover="say('Over')">Word</span>
<label>Name * <input onkeydown="if (event.key == 'Enter') say('Entered ' + value)"></label>
<textarea aria-label="Notes" oninput="say(value.split('\\n').length + ' lines')"></textarea>
<input type="password" placeholder="Password" oninput="say(value.length + ' letters')">
<label>Size <select><option>Small<option>Large</select></label>
<label><input type="checkbox" checked onchange="pay.disabled = checked"> Gift</label> <button id="pay" disabled>Pay</button>
<fieldset><legend>Speed</legend><label><input type="radio" name="s"> Slow</label><label><input type="radio" name="s"> Fast</label></fieldset>
<div role="combobox" aria-label="City" onclick="cities.hidden = false">None</div>
<div id="cities" role="listbox" hidden><div role="option" onclick="say('In Seoul')">Seoul</div></div>
<table><tr><td>Milk<td>3<tr><td>Bread<td>4</table>
<button onclick="say(confirm('Sure?') ? 'Confirmed' : 'Spared')">Erase</button>
<button onclick="say('Called ' + prompt('Name?'))">Rename</button>
<button onclick="alert('Copied')">Copy</button>
<button onclick="localStorage.user = 'Ada'; location.reload()">Log in</button>
<iframe title="Card" srcdoc="<button onclick='this.after(&quot;Framed&quot;)'>Inner</button>"></iframe>`),
  'next.html': page('<h1>Second page</h1>'),
};

export const EVERY_STEP = `Feature: Every step
  Scenario: Going about
    Given the viewport is 500x700
    And I open the app
    Then I see "Width 500"
    And the title is "Light"
    When I click the "Next" link
    Then the URL is "/next.html"
    And the URL contains "from=home"
    When I go back
    And I go forward
    Then I see "Second page"
    When I open "/gone" and get status 404
    And I use a phone
    And I open "/"
    And I reload the page
    Then I see "Width 375"
    When I click "Help"
    And I switch to the new tab
    Then I see "Second page"
    When I close the tab
    And I wait 0.1 seconds
    Then I do not see "Second page"

  Scenario: Pointer, keys and dialogs
    When I click "It's \\"odd\\" \${x}"
    Then I see "Odd tab"
    When I hover over "Word"
    Then I see "Over"
    When I double-click "Word"
    Then I see "Twice"
    When I press "ctrl+k"
    Then I see "Chord k"
    When I click "Erase"
    And I dismiss the dialog
    Then I see "Spared"
    When I click "Erase"
    And I accept the dialog
    Then I see "Confirmed"
    When I click "Rename"
    And I answer the dialog with "Rex"
    Then I see "Called Rex"
    When I click "Copy"
    Then I see "Copied"
    When I click "Inner"
    Then I see "Framed"

  Scenario: Fields
    When I fill "Name" with "A"
    And I type "da"
    And I press "Enter" in "Name"
    Then I see "Entered Ada"
    And "Name" has the value "Ada"
    When I clear "Name"
    Then "Name" is empty
    When I fill "Notes" with:
      """
      one
      two
      """
    Then I see "2 lines"
    When I fill "Password" with the variable "APP_PASSWORD"
    Then I see "15 letters"
    And "Pay" is disabled
    When I uncheck "Gift"
    And I choose "Slow"
    Then "Gift" is not checked
    And "Slow" is checked
    And "Pay" is enabled
    When I fill in the form:
      | Field | Value |
      | Size  | Large |
      | Speed | Fast  |
      | Gift  | yes   |
    And I select "Seoul" from "City"
    Then "Size" has the value "Large"
    And "Fast" is checked
    And "Gift" is checked
    And I see "In Seoul"
    And I see "4" in "Bread"
    And I do not see "4" in "Milk"
    And I see:
      | Milk  | 3 |
      | Bread | 4 |

  Scenario: Logged in, by the scenario below
    Given I am logged in as "ada"
    Then I see "Hello Ada"

  Scenario: Logging in
    When I click "Log in"
    Then I see "Hello Ada"
    And I save the login as "ada"
`;
