export default {
  timedOut: (seconds: number) =>
    `The agent timed out after ${seconds} s. If it needs longer, raise agent.timeoutSeconds.`,
  outOfTurns: (maxTurns: number) => `The agent reached its maximum number of turns (${maxTurns}).`,
  turn: (number: number, tool: string) => `turn ${number} ${tool}`,

  emptyAnswer: 'The answer is empty.',
  wrongShapeAt: (place: string, message: string) => `The answer has the wrong shape at ${place}: ${message}.`,
  noJson: (answer: string) => `The answer holds no JSON object. It begins: ${answer}`,
  answerTooDeep: (levels: number) => `The answer cannot be read: it is nested more than ${levels} levels deep.`,

  wrongShape: (said: string) => `The answer has the wrong shape: ${said}`,
  failed: (said: string) => `The agent failed. ${said}`,
  claudeUnfinished: (said: string) => `Claude Code did not finish: ${said}`,
  mcpNotStarted: 'The Playwright MCP server did not start.',
  loginRefused: (attempt: number) => `The server refused the agent's login ${attempt} times, with status 401.`,
  retryAfter: (attempt: number, error: string) => `retry ${attempt} after ${error}`,

  tokens: (count: number) => `${count.toLocaleString('en')} tokens`,
  overBudget: (total: string, limit: string, amount: number | undefined) =>
    `The run has used ${total}, and budget.${limit} is ${amount}.`,
  raiseBudget: (limit: string) => `Raise budget.${limit}, or give a task a smaller model.`,

  noTools: 'This model cannot call tools, so it cannot drive a browser.',
  goesOnWithout: 'The task goes on without.',
  replyCutOff: "The reply was cut off at the model's output token limit.",

  takesNo: (parameter: string) => `The server takes no ${parameter}.`,
  badStatus: (status: number, complaint: string) =>
    `The model's server answered with status ${status}${status === 200 ? ', but with no completion' : ''}: ${complaint}`,
  unreachable: (why: string) => `The model's server could not be reached: ${why}`,
  retry: (tries: number, message: string) => `retry ${tries}: ${message}`,
  startServer: 'Start it, or correct agent.baseUrl.',
  keyRefused: "The model's server refuses the key.",
  putValidKey: (keyVariable: string) => `Put a valid one in .env as ${keyVariable}.`,
  taskRefused: (why: string) => `The model or its filter refused the task: ${why}`,

  answerTooLong: (maxAnswerBytes: number) => `The answer is longer than ${maxAnswerBytes} bytes.`,

  programMissing: (name: string) => `The agent's program "${name}" was not found, or is not executable.`,
  installProgram:
    'Install it, or give its full path in agent.command. A script needs its interpreter in front, as in ["node", "agent.mjs"].',

  emptyPrompt: (path: string) => `${path} is empty.`,
  writePrompt: "Write the prompt there, or remove the file to use Cyclegate's own.",
  unknownPlaceholder: (path: string, placeholder: string) => `${path} has the unknown placeholder ${placeholder}.`,
  knownPlaceholders: (known: string) => `This prompt takes ${known}.`,

  aheadButRepeats: (title: string, repeats: string | undefined) => `"${title}" was ahead, but repeats "${repeats}".`,
  repeats: (title: string, published: string) => `"${title}" repeats "${published}".`,
  scores: (score: number, lead: string) => `It scores ${score} of 5${lead}.`,
  noRival: ', and has no rival',
  tiedWith: (title: string) => `, as does "${title}", which was named later`,
  axes: { novelty: 'novelty', usefulness: 'usefulness', feasibility: 'feasibility', depth: 'depth', mobile: 'mobile' },
  leads: (title: string, score: number, axis: string) => `, against ${score} for "${title}", and leads most on ${axis}`,

  taskNeedsModel: (name: string) => `The task "${name}" needs a model, and the sample agent has none.`,
  setRealAgent: 'Set a real agent with "cyclegate init".',
  sampleNotice: 'The sample agent assembles an app from parts: no model makes it. "cyclegate init" sets a real agent.',
  sampleHasNoParts: (title: string | undefined) => `The sample agent has no parts for "${title}".`,

  stopped: 'The agent was stopped.',
  lookForLeftovers: 'look for processes left by the agent',
  crashed: (signal: string | null, code: number | null, said: string) =>
    `The agent ${signal ? `was killed by ${signal}` : `exited with code ${code}`}. ${said}`,
  noAnswer: (stdout: string) => `The agent ended without an answer. ${stdout}`.trim(),
  notStarted: (why: string) => `The agent could not be started: ${why}`,
};
