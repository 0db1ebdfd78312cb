// Starts `hatproof lsp`, which does all the work.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = (context) => {
  const command = workspace.getConfiguration("hatproof").get("path");
  const watcher = workspace.createFileSystemWatcher("**/*.{hat,table,lrat,tables.json}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "hatproof",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "hatproof" })),
      synchronize: { fileEvents: watcher },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
