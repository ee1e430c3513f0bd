"""A contract for import-linter: a package may reach only the listed modules of ours, even by way of them."""

from importlinter import Contract, ContractCheck, fields, output


class AllowList(Contract):
    package = fields.StringField()
    allowed = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        permitted = {self.package, *graph.find_descendants(self.package), *self.allowed}
        strays = [
            f"{importer} -> {imported}"
            for importer in sorted(permitted)
            for imported in sorted(graph.find_modules_directly_imported_by(importer) - permitted)
            if imported.partition(".")[0] in self.session_options["root_packages"]
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(f"Not on the allow-list: {stray}")
