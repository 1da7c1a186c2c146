#include "instance/typer.h"

#include "instance/dialects.h"

namespace orrery::instance {

TyperPart::TyperPart(Typer& typer)
    : typer_(typer),
      tree_(typer.tree()),
      module_(typer.module()),
      builder_(typer.builder()),
      diagnostics_(typer.diagnostics()) {}

Typer::Typer(Tree& tree, ir::Module& module, externals::Context& context, Diagnostics& diagnostics)
    : tree_(tree),
      module_(module),
      builder_(module),
      diagnostics_(diagnostics),
      values_(*this, context),
      dialects_(std::make_unique<Dialects>(*this)) {}

Typer::~Typer() = default;

}  // namespace orrery::instance
