Feature: Ordering

  Background:
    Given I open "/"

  @smoke
  Scenario: The cart survives a reload
    When I click "Add" in "Milk"
    And I click "Add" in "Bread"
    And I reload the page
    Then I see "Total: $7"

  Scenario: An order needs a name
    Then "Place order" is disabled
    When I click "Add" in "Milk"
    And I click "Place order"
    Then I see "Enter your name"
    But I do not see "Order complete"

  Scenario Outline: <delivery> delivery, gift wrap <gift>
    When I click "Add" in "Apples"
    And I fill in the form:
      | Name      | Ada        |
      | Delivery  | <delivery> |
      | Gift wrap | <gift>     |
    And I click "Place order"
    Then I see "Ada pays <price>"

    Examples:
      | delivery | gift | price |
      | Standard | no   | $6    |
      | Express  | yes  | $13   |
