.class public synthetic Ll;
.super Ljava/lang/Object;

.field public final synthetic id:I

.method public constructor <init>(I)V
    .registers 4
    iput p1, p0, Ll;->id:I
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public run()V
    .registers 4
    .line 1
    iget v0, p0, Ll;->id:I
    packed-switch v0, :table
    invoke-static {}, Ljava/lang/System;->gc()V
    return-void
    :zero
    .line 2
    nop
    return-void
    :table
    .packed-switch 0
        :zero
    .end packed-switch
.end method
