Feature: Signing in
  Scenario: Ada signs in
    Given I open "/"
    When I fill "Email" with "ada@example.test"
    And I fill "Password" with the variable "STOCKROOM_PASSWORD"
    And I click "Sign in"
    Then I see "Log out"
