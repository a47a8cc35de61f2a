.class public final synthetic Lo/f;
.super Ljava/lang/Object;
.implements Ljava/lang/Runnable;

.field public final synthetic a:Lo/c;

.method public synthetic constructor <init>(Lo/c;)V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput-object p1, p0, Lo/f;->a:Lo/c;
    return-void
.end method

.method public final run()V
    .registers 2
    iget-object v0, p0, Lo/f;->a:Lo/c;
    invoke-virtual {v0}, Lo/c;->c()V
    return-void
.end method
