// The copy button of a session copies only what is typed, without prompts and output.

function typedPython(lines) {
  const typed = [];
  let inStatement = false;
  for (const line of lines) {
    const goesOn = inStatement && /^\.\.\.( |$)/.test(line);
    // At Python's own prompt, only an empty line ends a block.
    if (!goesOn && typed.at(-1)?.startsWith(" ")) typed.push("");
    inStatement = goesOn || line.startsWith(">>> ");
    if (inStatement) typed.push(line.slice(4));
  }
  return typed;
}

function typedShell(lines) {
  const typed = [];
  for (const line of lines) {
    if (typed.at(-1)?.endsWith("\\")) typed.push(line);
    else if (line.startsWith("$ ")) typed.push(line.slice(2));
  }
  return typed;
}

for (const code of document.querySelectorAll("pre > code")) {
  const lines = code.textContent.split("\n");
  if (lines[0].startsWith(">>> ")) code.dataset.copy = typedPython(lines).join("\n");
  if (lines[0].startsWith("$ ")) code.dataset.copy = typedShell(lines).join("\n");
}
