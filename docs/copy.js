// The copy button of a session copies only what is typed, without prompts and output.
for (const code of document.querySelectorAll("pre > code")) {
  const lines = code.textContent.split("\n");
  const prompt = [">>> ", "$ "].find((each) => lines[0].startsWith(each));
  if (!prompt) continue;
  const typed = [];
  let inStatement = false;
  for (const line of lines) {
    const goesOn = inStatement && prompt === ">>> " && /^\.\.\.( |$)/.test(line);
    // At Python's own prompt, only an empty line ends a block.
    if (!goesOn && typed.at(-1)?.startsWith(" ")) typed.push("");
    inStatement = goesOn || line.startsWith(prompt);
    if (inStatement) typed.push(line.slice(prompt.length));
  }
  code.dataset.copy = typed.join("\n");
}
