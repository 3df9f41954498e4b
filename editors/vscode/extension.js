const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("igendsl").get("path");
  client = new LanguageClient(
    "igendsl",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { language: "igen", scheme: "file" },
        { language: "igen", scheme: "untitled" },
      ],
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/{*.igen,pack.toml,lexicon.txt}") },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
