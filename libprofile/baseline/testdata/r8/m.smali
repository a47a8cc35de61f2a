.class public Lm;
.super Ljava/lang/Object;

.field public final synthetic id:I
.field public size:I

.method public constructor <init>(I)V
    .registers 4
    iput p1, p0, Lm;->id:I
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput p1, p0, Lm;->size:I
    return-void
.end method

.method public run()V
    .registers 4
    .line 1
    iget v0, p0, Lm;->id:I
    packed-switch v0, :table
    .line 2
    nop
    return-void
    :zero
    .line 3
    nop
    return-void
    :table
    .packed-switch 0
        :zero
    .end packed-switch
.end method

.method public stop()V
    .registers 4
    .line 1
    iget v0, p0, Lm;->id:I
    packed-switch v0, :table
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
